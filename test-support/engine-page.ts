// A game in a browser that is not the runner's, as a person opens Creator's preview or a build.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { Project } from '@cocos-mcp/project-model';
import { type Browser, chromium } from 'playwright-core';
import { serveSite } from '../packages/game-runner/src/site/server';
import { pageCode } from './engine-build';
import { plainSite } from './engine-plain-site';

export interface PageOptions {
  /** The url of the first scene. */
  scene: string;
  /** Changes to what scripts import from `cc/env`. */
  env?: Record<string, boolean>;
  /** Script text that runs before the engine loads. */
  prelude?: string;
}

export function launchChromium(): Promise<Browser> {
  const candidates = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
  return chromium.launch({
    executablePath: process.env.CHROMIUM_PATH ?? candidates.find((file) => existsSync(file)),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-background-networking'],
  });
}

/** Serves the project as it is now. In its page, `ccModule` is what scripts import from `cc`. */
export async function serveGame(
  root: string,
  { scene, env, prelude = '' }: PageOptions,
): Promise<{ url: string; close(): void }> {
  const site = plainSite(new Project(root), env);
  const first = `<body><script>${pageCode('engine-plain-host.ts')}${prelude}</script>`;
  const settings = { ...JSON.parse(String(site.read('src/settings.json'))), launch: { launchScene: scene } };
  const { port, close } = await serveSite((path) => {
    if (path === '') return String(site.read(path)).replace('<body>', () => first);
    return path === 'src/settings.json' ? JSON.stringify(settings) : site.read(path);
  });
  return { url: `http://127.0.0.1:${port}/`, close };
}
