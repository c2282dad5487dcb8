// Where a name may be used, as far as its spelling tells.
import { posix } from 'node:path';
import { attempt, type Project } from '@cocos-mcp/project-model';
import { isUnder } from '@cocos-mcp/project-model/assets';
import { type Asset, isScene } from '@cocos-mcp/project-model/kinds';
import type { BlindSpot } from '@cocos-mcp/project-model/references';
import type { ScriptString } from '@cocos-mcp/project-model/scripts';
import { blindSpotsOf } from '../assets/blind-spots';
import { urlsOf } from '../lists';

export interface Located extends ScriptString {
  url: string;
}

export function scriptsWith({ scripts }: Project, word: string): string[] {
  return scripts.urls().filter((url) => scripts.text(url)?.includes(word));
}

/** The texts in scripts that are this name. */
export function stringsOf(project: Project, name: string): Located[] {
  return scriptsWith(project, name).flatMap((url) =>
    project.scripts
      .literals(url)
      .strings.flatMap((string) => (string.text === name ? { ...string, url } : [])),
  );
}

/** An empty file is a blind spot too, but it names nothing. */
export function unreadWithContent(project: Project): BlindSpot[] {
  return blindSpotsOf(project).filter(({ url }) => {
    const path = project.assets.fileAt(url);
    const info = path === undefined ? undefined : project.files.info(path);
    return info?.size !== 0 || info.isFolder;
  });
}

/** The JSON and text assets with a value that is this text, or a path under it. Only the game knows what they mean. */
export function dataFilesWith({ assets, files }: Project, text: string): string[] {
  const holds = (content: string): boolean =>
    content.includes(text) && content.split(/["',;\t\r\n<>]/).some((value) => isUnder(value, text));
  return urlsOf(
    assets
      .all()
      .filter(({ type }) => type === 'cc.JsonAsset' || type === 'cc.TextAsset')
      .filter(
        ({ path = '', url }) => !url.endsWith('.md') && holds(String(attempt(() => files.text(path, url)))),
      ),
  );
}

/** `loadScene` takes the first of these. */
export function scenesNamed({ assets }: Project, name: string): Asset[] {
  return assets.all().filter((asset) => isScene(asset) && posix.parse(asset.url).name === name);
}
