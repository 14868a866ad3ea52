/** Piscina's option for threads that give way to the others. Only Linux has a priority for each thread. */
export const lowerPriorityBy = (steps: number): { niceIncrement: number } => ({
  niceIncrement: process.platform === 'linux' ? steps : 0,
});
