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
    | 'client';
  /** A `note` is worth knowing, but keeps nothing from working. */
  status: 'ok' | 'note' | 'problem';
  message: string;
  fix?: string;
}
