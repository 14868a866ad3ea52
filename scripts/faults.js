import { runProgram } from './lib/program.js';
import { setUp } from './lib/set-up.js';

if (!(await setUp())) process.exit(1);
await runProgram('faults');
