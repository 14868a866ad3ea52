/** Goes by name, since the driver and Mongoose each have their own classes for one cause. */
export function isDatabaseOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { codeName = '' } = error as { codeName?: string };
  return (
    /^(Mongo(ose)?(ServerSelection|Network|NetworkTimeout|OperationTimeout|NotConnected|PoolCleared)|PoolCleared(OnNetwork)?)Error$/.test(
      error.name,
    ) || /^(InterruptedAtShutdown|ShutdownInProgress|NotWritablePrimary|NotPrimary)/.test(codeName)
  );
}

export const isDuplicateKey = (error: unknown): boolean =>
  (error as { code?: unknown } | null)?.code === 11000;
