import {
  type Action,
  type ErrorBody,
  isWrite,
  jsonReply,
  LIMITS,
  Refusal,
  type Reply,
  type RunningJob,
  type WriteResult,
} from '@cocos-mcp/contract';

const UNKNOWN: WriteResult = {
  status: 'unknown',
  revisions: {},
  verification: { status: 'skipped' },
  manifest: { changes: [], notApplied: [] },
};

export function queueIsFull(owner: 'project' | 'game'): Refusal {
  const message = `${LIMITS.queuedCalls} calls are queued for this ${owner}, which is the limit.`;
  return new Refusal('LIMIT_EXCEEDED', message, 'Wait for their replies, then call again.');
}

/** The reply to a call that has outlasted the time a client waits. The Worker goes on with it. */
export function stillRunningReply(action: Action, projectId: string, job: string, progress?: string): Reply {
  const next = `project_query ${JSON.stringify({ action: 'job', projectId, job })}`;
  if (!isWrite(action))
    return jsonReply({ job, projectId, status: 'running', progress, next } satisfies RunningJob);
  const error: ErrorBody = {
    code: 'TIMEOUT',
    message: 'The write has not ended yet and may still land. Do not send it again: ask for its result.',
    next,
  };
  return { ...jsonReply({ ...UNKNOWN, job, projectId, progress, error }), isError: true };
}

/** The reply to a call whose answer will never come. */
export function lostReply(action: Pick<Action, 'effect'>, lost: string): Reply {
  const error: ErrorBody =
    action.effect === 'read'
      ? {
          code: 'WORKER_LOST',
          message: `${lost} during the call.`,
          next: 'system_control {"action":"wait_for_project"}, then call again.',
        }
      : {
          code: 'WORKER_LOST',
          message: `${lost} during the call, which may or may not have taken effect. It was not sent again.`,
          next: 'system_control {"action":"wait_for_project"}, then read what the call was to change.',
        };
  return { ...jsonReply(isWrite(action) ? { ...UNKNOWN, error } : { error }), isError: true };
}
