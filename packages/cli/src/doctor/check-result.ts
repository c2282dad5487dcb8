export interface CheckResult {
  /** What was looked at: stable, for programs. */
  check:
    | 'manager'
    | 'port'
    | 'project'
    | 'identity'
    | 'creator'
    | 'extension'
    | 'worker'
    | 'engine'
    | 'client'
    | 'proxy';
  /** A `note` is worth knowing, but keeps nothing from working. */
  status: 'ok' | 'note' | 'problem';
  message: string;
  fix?: string;
}

type Finding = (message: string, fix?: string) => CheckResult;

/** Makes the results of one check, by their status. */
export function resultsOf(check: CheckResult['check']): Record<CheckResult['status'], Finding> {
  const withStatus =
    (status: CheckResult['status']): Finding =>
    (message, fix) => ({ check, status, message, fix });
  return { ok: withStatus('ok'), note: withStatus('note'), problem: withStatus('problem') };
}
