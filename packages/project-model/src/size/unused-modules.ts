import { moduleOfClass, moduleOfExport } from '../classes/engine-exports';
import type { Project } from '../project/project';
import type { Placement } from './placement';

/** The modules that no other module needs, and that a game can use only through names that we know. */
const OPTIONAL =
  /^(audio|dragon-bones|particle(-2d)?|physics-2d|physics|rich-text|skeletal-animation|spine|terrain|tiled-map|tween|video|webview)(?=$|-)/;

/** Of those that are on. Any word of any script counts as a use, so a comment can keep one. */
export function unusedModules({ scripts }: Project, placement: Placement, active: string[]): string[] {
  const used = new Set<string | undefined>();
  for (const url of scripts.urls())
    for (const word of new Set(scripts.text(url)?.match(/\w+/g))) used.add(moduleOfExport(word));
  for (const asset of placement.bundles.flatMap(({ assets }) => [...assets.keys()])) {
    const objects = placement.built(asset).tree?.root.objects() ?? [];
    for (const { type } of [asset, ...objects]) used.add(moduleOfClass(type));
  }
  return active.filter((module) => {
    const group = OPTIONAL.exec(module)?.[0];
    return group !== undefined && !used.has(group);
  });
}
