import { findManager, portProblem, readDesiredPort, writeDesiredPort } from '@cocos-mcp/manager/client';
import type { Command } from 'commander';
import { parsePort } from '../support/arguments';

export function addPort(program: Command): void {
  program
    .command('port')
    .summary('show or set the port of the next Manager')
    .description(
      'Stores the desired port. A running Manager keeps its own, and the next one uses the new port.',
    )
    .argument('[n]', 'the port; leave it out to see the current ones', parsePort)
    .option('--json', 'print the ports as JSON')
    .action(port);
}

async function port(wanted: number | undefined, { json }: { json?: boolean }): Promise<void> {
  if (wanted !== undefined) writeDesiredPort(wanted);
  const desiredPort = readDesiredPort();
  const activePort = (await findManager())?.port;
  const problem = desiredPort === activePort ? undefined : await portProblem(desiredPort);
  if (json) {
    console.log(JSON.stringify({ desiredPort, activePort, problem }));
    return;
  }
  console.log(`Desired port: ${desiredPort}`);
  if (activePort === undefined) console.log('No Manager is running.');
  else if (activePort === desiredPort) console.log('The running Manager uses it.');
  else console.log(`The running Manager keeps port ${activePort} until every project has closed.`);
  if (wanted !== undefined)
    console.log(`Point each client at it: cocos-mcp config CLIENT --port ${wanted} --write`);
  if (problem) console.error(problem);
}
