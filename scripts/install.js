import { install } from './lib/set-up.js';

if (!(await install())) process.exit(1);
