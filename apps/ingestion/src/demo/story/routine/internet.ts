import { clientPort, customerAddress, processId, publicAddress, scannerAddress } from '../company';
import type { Dice } from '../dice';
import { priority, syslog } from '../logs';
import type { Log, Routine } from '../scene';

function packet(dice: Dice, fate: 'ALLOW' | 'BLOCK', from: string, port: number): Log {
  const route = `IN=eth0 OUT= SRC=${from} DST=${publicAddress} LEN=60 TTL=${dice.between(40, 58)}`;
  const message = `[UFW ${fate}] ${route} PROTO=TCP SPT=${clientPort(dice)} DPT=${port} SYN`;
  return syslog('firewall', 'kernel', message, priority.kernelWarning);
}

export const customers: Routine = {
  perHour: { day: 600, night: 120 },
  play: (dice) => [[0, packet(dice, 'ALLOW', customerAddress(dice), 443)]],
};

/** The background noise that every public address gets. */
export const portScanners: Routine = {
  perHour: { day: 170, night: 170 },
  play(dice) {
    const from = scannerAddress(dice);
    const port = dice.pick([22, 23, 445, 1433, 3306, 3389, 5900, 8080]);
    if (port !== 22) return [[0, packet(dice, 'BLOCK', from, port)]];
    const message = `banner exchange: Connection from ${from} port ${clientPort(dice)}: invalid format`;
    return [[0, syslog('bastion', `sshd[${processId(dice)}]`, message)]];
  },
};
