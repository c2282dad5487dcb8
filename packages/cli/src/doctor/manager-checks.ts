import { contractDigest, type ManagerStatus } from '@cocos-mcp/contract';
import { portProblem, readDesiredPort, stateFolder } from '@cocos-mcp/manager/client';
import { type CheckResult, resultsOf } from './check-result';

export async function checkManager(
  status: ManagerStatus | undefined,
  byStdio: boolean,
): Promise<CheckResult[]> {
  return [running(status, byStdio), await port(status)];
}

function running(status: ManagerStatus | undefined, byStdio: boolean): CheckResult {
  const { ok, problem } = resultsOf('manager');
  if (!status && byStdio) return ok('No Manager runs now. Your client will start one.');
  if (!status) {
    return problem(
      `No Manager is running for the state folder ${stateFolder()}.`,
      'Open a project that has the extension from Cocos Dashboard, or run: cocos-mcp serve DIR',
    );
  }
  if (status.contract.digest === contractDigest()) return ok(`The Manager is at ${status.url}.`);
  return problem(
    `The Manager at ${status.url} is of another release: it has contract ${status.contract.digest}, and this command has ${contractDigest()}.`,
    'Run cocos-mcp install DIR in each project, then close every Creator and cocos-mcp, and start them again.',
  );
}

async function port(status: ManagerStatus | undefined): Promise<CheckResult> {
  const { ok, note, problem } = resultsOf('port');
  try {
    const desired = readDesiredPort();
    if (status?.port === desired) return ok(`It uses the desired port, ${desired}.`);
    const obstacle = await portProblem(desired);
    if (obstacle) return (status ? note : problem)(obstacle);
    if (!status) return ok(`The desired port, ${desired}, is free.`);
    return note(`It uses port ${status.port}; a Manager that starts without --port will use ${desired}.`);
  } catch (error) {
    return problem((error as Error).message);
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
