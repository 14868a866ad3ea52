export { cached, setting } from './install/cache';
export { run } from './install/commands';
export { installFromConda } from './install/conda';
export { prepareKafkaTrio } from './kafka/server';
export { freePort, loopback, reservePorts, tryTcpPort, tryUdpPort } from './ports';
export { identify, isRunning, signalProcess, type ProcessIdentity } from './processes/identity';
export type { Program, Progress } from './processes/program';
export { processesOf, stopLeftovers, Supervisor } from './processes/supervisor';
export { outsideServers, startServers, type ServerAddresses } from './servers';
