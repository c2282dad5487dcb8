// Where a name may be used, as far as its spelling tells.
import type { Project } from '@cocos-mcp/project-model';
import { type Asset, isScene, sceneNamesOf } from '@cocos-mcp/project-model/kinds';
import type { BlindSpot } from '@cocos-mcp/project-model/references';
import type { ScriptString } from '@cocos-mcp/project-model/scripts';
import { blindSpotsOf } from '../assets/blind-spots';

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

/** `loadScene` takes the first of these. */
export function scenesNamed({ assets }: Project, name: string): Asset[] {
  return assets.all().filter((asset) => isScene(asset) && sceneNamesOf(asset.url).includes(name));
}
