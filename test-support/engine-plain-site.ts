// A project as the runner serves it on the test engine, but with the project's own runtime in place of the runner's.
import type { Project } from '@cocos-mcp/project-model';
import { WebBuild } from '../packages/game-runner/src/engine/web-build';
import type { Site } from '../packages/game-runner/src/site/site';
import { SourceSite } from '../packages/game-runner/src/site/source-site';
import { loadTools } from '../packages/game-runner/src/tools/port';
import { testEngineBuild } from './engine-build';

const RUNTIME = 'db://assets/cocos-mcp/runtime.ts';

/** Its page needs `engine-plain-host.ts`. `env` changes what scripts import from `cc/env`. */
export function plainSite(project: Project, env: Record<string, boolean> = {}): Site {
  const site = new SourceSite(project, WebBuild.at(testEngineBuild()) as WebBuild);
  const scripts = (): string => {
    const { modules, constants, errors } = site.compile();
    const path = project.assets.byUrl(RUNTIME)?.path;
    const text = (path && project.files.text(path)) ?? '';
    const runtime = { ...loadTools().compile(text, RUNTIME, true), id: 'cocos-mcp:runtime', imports: {} };
    return JSON.stringify({
      modules: [runtime, ...modules],
      constants: { ...constants, 'cc/env': { ...constants['cc/env'], ...env } },
      errors,
    });
  };
  return {
    unavailable: site.unavailable,
    read: (path) => (path === 'scripts.json' ? scripts() : site.read(path)),
  };
}
