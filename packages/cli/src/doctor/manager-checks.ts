import { contractDigest, type ManagerStatus } from '@cocos-mcp/contract';
import { portProblem, readDesiredPort, stateFolder } from '@cocos-mcp/manager/client';
import type { CheckResult } from './check-result';

export async function checkManager(status: ManagerStatus | undefined): Promise<CheckResult[]> {
  return [running(status), await port(status)];
}

function running(status: ManagerStatus | undefined): CheckResult {
  const check = 'manager';
  if (!status) {
    return {
      check,
      status: 'problem',
      message: `No Manager is running for the state folder ${stateFolder()}.`,
      fix: 'Open a project that has the extension from Cocos Dashboard, or run: cocos-mcp serve DIR',
    };
  }
  if (status.contract.digest === contractDigest())
    return { check, status: 'ok', message: `The Manager is at ${status.url}.` };
  return {
    check,
    status: 'problem',
    message: `The Manager at ${status.url} is of another release: it has contract ${status.contract.digest}, and this command has ${contractDigest()}.`,
    fix: 'Run cocos-mcp install DIR in each project, then close every Creator and cocos-mcp, and start them again.',
  };
}

async function port(status: ManagerStatus | undefined): Promise<CheckResult> {
  const check = 'port';
  try {
    const desired = readDesiredPort();
    if (status?.port === desired)
      return { check, status: 'ok', message: `It uses the desired port, ${desired}.` };
    const problem = await portProblem(desired);
    if (problem) return { check, status: status ? 'note' : 'problem', message: problem };
    if (!status) return { check, status: 'ok', message: `The desired port, ${desired}, is free.` };
    return {
      check,
      status: 'note',
      message: `It uses port ${status.port}; the next Manager will use ${desired}.`,
    };
  } catch (error) {
    return { check, status: 'problem', message: (error as Error).message };
  }
}

/** With no project to look at, the refusals of all of them. */
export function checkRefusals({ projects }: ManagerStatus): CheckResult[] {
  return projects.map(({ name, path, mode, state, reason }) => ({
    check: 'worker',
    status: state === 'refused' ? 'problem' : 'ok',
    message: `${name} (${path || mode}) is ${state}. ${reason ?? ''}`.trim(),
  }));
}
