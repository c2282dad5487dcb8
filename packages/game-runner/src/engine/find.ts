import { join, resolve } from 'node:path';
import { Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { WebBuild } from './web-build';

/** In a project's folder: where `cocos-mcp engine save` keeps an engine. */
export const SAVED_ENGINE = 'cocos-mcp-engine';

/** Those under `build/`, of the web and of mini games, the newest first. */
export function buildsOf({ root, files }: Project): WebBuild[] {
  const folders = files.entries(join(root, 'build')) ?? [];
  return folders
    .flatMap(({ name }) => WebBuild.ofAnyPlatform(join(root, 'build', name)) ?? [])
    .sort((a, b) => b.builtAt - a.builtAt);
}

/** With the damaged ones, whose platform may not be known. */
function webBuildsOf(project: Project): WebBuild[] {
  return buildsOf(project).filter(({ folder }) => WebBuild.at(folder));
}

function isForWeb({ platform }: WebBuild): boolean {
  return platform.startsWith('web-');
}

/** A damaged build is passed over, so that it stops no work on the source. */
export function newestWebBuild(project: Project): WebBuild | undefined {
  return webBuildsOf(project).find((build) => !build.damage && isForWeb(build));
}

function requireSound(build: WebBuild): WebBuild {
  const { damage } = build;
  return damage ? refuse(`${build.folder} is damaged: ${damage}`) : build;
}

function refuse(message: string): never {
  throw new Refusal(
    'ENGINE_REQUIRED',
    message,
    'Any web build of Creator 3.8 holds an engine. With Creator open, call build_control build. Otherwise ask the person for a web build under build/, or for COCOS_MCP_ENGINE to name one.',
  );
}

export function namedEngine(): WebBuild | undefined {
  const named = process.env.COCOS_MCP_ENGINE;
  if (!named) return undefined;
  return requireSound(
    WebBuild.at(resolve(named)) ?? refuse(`The engine ${named} is no web build or saved engine.`),
  );
}

/** The one that `COCOS_MCP_ENGINE` names, or else the project's saved engine, or else its newest web build. */
export function findEngine(project: Project): WebBuild {
  return requireEngine(
    namedEngine() ??
      WebBuild.at(join(project.root, SAVED_ENGINE)) ??
      newestWebBuild(project) ??
      webBuildsOf(project).find(({ damage }) => damage) ??
      refuse('The project has no engine to run on.'),
  );
}

export function requireEngine(build: WebBuild): WebBuild {
  const { folder, version } = requireSound(build);
  return version.startsWith('3.8.')
    ? build
    : refuse(`${folder} was built with Creator ${version}, and not with 3.8.`);
}

export function requireWebBuild(project: Project): WebBuild {
  const build = webBuildsOf(project).find((each) => each.damage || isForWeb(each));
  return requireSound(build ?? refuse('The project has no web build under build/.'));
}
