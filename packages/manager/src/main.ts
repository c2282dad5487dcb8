// The self-contained bundle. Run, it is a Manager; required, it lets its host start one in-process.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { type Manager, type ManagerOptions, startManager as start } from './manager';

const programDigest = createHash('sha256').update(readFileSync(__filename)).digest('hex');

export function startManager(options: ManagerOptions): Promise<Manager> {
  return start({ ...options, programDigest });
}

if (require.main === module) {
  const [port] = process.argv.slice(2);
  startManager({ port: port === undefined ? undefined : Number(port) }).then(
    ({ closed }) => closed.then(() => process.exit(0)),
    (error: Error) => {
      console.error(error.message);
      process.exit(1);
    },
  );
}
