import { DEFAULT_PORT, fetchStatus, findManager } from '@cocos-mcp/manager/client';
import { realFolder } from '@cocos-mcp/worker-core';
import type { Command } from 'commander';
import type { CheckResult } from '../doctor/check-result';
import { checkManager, checkRefusals } from '../doctor/manager-checks';
import { checkProject } from '../doctor/project-checks';
import { checkProxy } from '../doctor/proxy-check';
import { existingFolder, looksLikeProject } from '../support/arguments';
import { printable } from '../support/printable';

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .summary('find out why an agent cannot reach a project')
    .description(
      'Names the cause and the fix of each set-up problem. It changes nothing, and exits with 1 if it finds one.',
    )
    .argument('[dir]', 'the project folder (default: the current one, if it is a project)')
    .option('--json', 'print the findings as JSON')
    .action(doctor);
}

async function doctor(dir: string | undefined, { json }: { json?: boolean }): Promise<void> {
  const folder = dir ?? (looksLikeProject('.') ? '.' : undefined);
  const root = folder && realFolder(existingFolder(folder));
  const manager = await findManager();
  const status = manager && (await fetchStatus(manager));
  const { checkClients, clientTransports } = await import('../doctor/client-checks');
  const transports = clientTransports(root ?? '.');
  // Such a client starts the Manager and a headless Worker itself.
  const byStdio = transports.includes('stdio') && !transports.includes('http');
  const findings = await checkManager(status, byStdio);
  if (root) findings.push(...checkProject(root, status, byStdio), ...checkClients(root, status));
  else if (status) findings.push(...checkRefusals(status));
  findings.push(...checkProxy(status?.port ?? DEFAULT_PORT, transports.includes('http')));
  const ok = findings.every((result) => result.status !== 'problem');
  console.log(json ? JSON.stringify({ ok, findings }) : findings.map(describe).join('\n'));
  if (!ok) process.exitCode = 1;
}

function describe({ status, message, fix }: CheckResult): string {
  return `${status.padEnd(9)}${printable(message)}${fix ? `\n${''.padEnd(9)}Fix: ${printable(fix)}` : ''}`;
}
