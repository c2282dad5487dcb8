import { readFileSync } from 'node:fs';
import { sha256 } from '@cocos-mcp/contract';
import { type Manager, type ManagerOptions, startManager as start } from './manager';

const programDigest = sha256(readFileSync(__filename));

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
