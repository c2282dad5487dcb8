import type { WebBuild } from '../engine/web-build';

export interface Unavailable {
  asset: string;
  reason: string;
}

/** The files of one version of a game, as a page asks for them. */
export interface Site {
  /** By a decoded path without the first slash. */
  read(path: string): Buffer | string | undefined;
  /** What the page has asked for so far and did not get as today's files have it. */
  readonly unavailable: Unavailable[];
}

export function buildSite(build: WebBuild): Site {
  return { read: (path) => build.read(path || 'index.html'), unavailable: [] };
}
