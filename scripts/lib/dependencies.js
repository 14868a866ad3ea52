import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * @param {string} file
 * @returns {Record<string, { version?: string, optional?: boolean } | undefined>}
 */
const packagesIn = (file) => JSON.parse(readFileSync(file, 'utf8')).packages;

/**
 * Whether node_modules holds what the lock file asks for. npm writes its own list of what it has
 * installed last of all, so this also notices an install that was interrupted.
 * @param {string} folder
 */
export function dependenciesAreCurrent(folder) {
  try {
    const installed = packagesIn(join(folder, 'node_modules', '.package-lock.json'));
    return Object.entries(packagesIn(join(folder, 'package-lock.json'))).every(([path, wanted]) => {
      const found = installed[path];
      // The empty path is the workspace itself, and optional packages may be another platform's.
      return found ? found.version === wanted?.version : path === '' || wanted?.optional;
    });
  } catch {
    return false;
  }
}
