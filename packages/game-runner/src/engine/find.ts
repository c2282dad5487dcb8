import { join, resolve } from 'node:path';
import { Refusal } from '@cocos-mcp/contract';
import { jsonAt, type Project } from '@cocos-mcp/project-model';
import { WebBuild } from './web-build';

/** In a project's folder: where `cocos-mcp engine save` keeps an engine. */
export const SAVED_ENGINE = 'cocos-mcp-engine';

export function newestWebBuild({ root, files }: Project): WebBuild | undefined {
  const folders = files.entries(join(root, 'build')) ?? [];
  const builds = folders.flatMap(({ name }) => WebBuild.at(join(root, 'build', name)) ?? []);
  // A mini game's build has the same parts, for another platform.
  return builds
    .filter(({ settings }) => String(jsonAt(settings, 'engine', 'platform')).startsWith('web-'))
    .sort((a, b) => b.builtAt - a.builtAt)[0];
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
  return WebBuild.at(resolve(named)) ?? refuse(`The engine ${named} is no web build or saved engine.`);
}

/** The one that `COCOS_MCP_ENGINE` names, or else the project's saved engine, or else its newest web build. */
export function findEngine(project: Project): WebBuild {
  const engine =
    namedEngine() ??
    WebBuild.at(join(project.root, SAVED_ENGINE)) ??
    newestWebBuild(project) ??
    refuse('The project has no engine to run on.');
  if (!engine.version.startsWith('3.8.'))
    refuse(`${engine.folder} was built with Creator ${engine.version}, and not with 3.8.`);
  return engine;
}

export function requireWebBuild(project: Project): WebBuild {
  return newestWebBuild(project) ?? refuse('The project has no web build under build/.');
}
