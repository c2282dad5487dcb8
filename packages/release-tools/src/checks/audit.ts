import { run } from '../repository';

interface AuditReport {
  vulnerabilities?: Record<string, { severity: string; range: string }>;
}

/** A check that could not be carried out. It has neither passed nor failed. */
export class NotRun extends Error {}

/** Covers development dependencies too, as the bundles hold some of them. */
export async function auditProblems(root: string): Promise<string[]> {
  const { stdout, exitCode } = await run(root, 'npm', [
    'audit',
    '--json',
    '--include=dev',
    '--offline=false',
  ]);
  const { vulnerabilities }: AuditReport = stdout.startsWith('{') ? JSON.parse(stdout) : {};
  if (!vulnerabilities) {
    throw new NotRun(
      `npm audit got no report from the registry (exit code ${exitCode}). Run it alone to see why.`,
    );
  }
  return Object.entries(vulnerabilities)
    .filter(([, { severity }]) => severity === 'high' || severity === 'critical')
    .map(([name, { severity, range }]) => `Vulnerable dependency: ${name} ${range} (${severity}).`);
}
