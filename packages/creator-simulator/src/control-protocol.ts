/** The shapes that a test and the simulator exchange over Node's IPC channel. */

export interface Fault {
  /** `package/name`, such as `scene/set-property`, or `Profile.setProject`. */
  message: string;
  /**
   * `drop` answers as if it had worked. `hang` holds the request before it runs and `pause` holds the reply
   * after it ran, both until `release`. `reject` fails it. `crash` ends the process without `unload`.
   */
  kind: 'drop' | 'hang' | 'pause' | 'reject' | 'crash';
  /** Only requests whose arguments, as JSON, contain this text. */
  containing?: string;
  /** Matching requests to let through first. */
  skip?: number;
  /** How many requests it hits; one by default. */
  times?: number;
}

export interface MessageRecord {
  /** `package/name`. */
  message: string;
  args: unknown[];
}

export interface DialogRecord {
  kind: 'unsaved-changes' | 'save-as' | 'asset-exists' | 'needs-canvas';
  subject: string;
  buttons: string[];
  answer?: string;
}

export interface PageRecord {
  url: string;
  reloads: number;
}

export interface Conditions {
  /** How builds end. `hold` keeps one running until this changes or it is cancelled. */
  build: 'success' | 'failure' | 'hold';
  builderReady: boolean;
  windowHidden: boolean;
  /** A folder for the preview server to serve in place of its empty page. */
  previewRoot: string;
  /** How long a script compile takes. */
  compileMs: number;
}

export interface ControlRequest {
  id: number;
  command: string;
  args: unknown[];
}

export interface ControlReply {
  id: number;
  result?: unknown;
  error?: string;
}
