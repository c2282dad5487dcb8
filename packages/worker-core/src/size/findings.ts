import { type ActionOutput, sha256 } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { type Asset, isScene } from '@cocos-mcp/project-model/kinds';
import { fileAssetOf } from '@cocos-mcp/project-model/references';
import { fileBytes, type Placement } from '@cocos-mcp/project-model/size';
import { distinct, groupsOf, shortList, sumOf, urlsOf } from '../lists';
import type { Contents } from './contents';

type Size = Required<ActionOutput<'project_query.size'>>;

/** Below this, a second copy costs less than reading about it. */
const WORTH_BYTES = 1000;

function byBytes<Entry extends { bytes: number }>(entries: Entry[]): Entry[] {
  return entries.sort((a, b) => b.bytes - a.bytes);
}

/** What stands out in a build's contents. Each list has the most bytes first. */
export class Findings {
  /** Each asset or sub-asset in each bundle. */
  private readonly held: { item: Asset | string; file: string; bundle: string; bytes: number }[];

  constructor(
    private readonly project: Project,
    private readonly placement: Placement,
    private readonly contents: Contents,
  ) {
    this.held = contents.bundles.flatMap(({ name, items }) =>
      [...items].map(([item, bytes]) => {
        return { item, file: typeof item === 'string' ? item : fileAssetOf(item).url, bundle: name, bytes };
      }),
    );
  }

  /** The first other file on the way from an asset to what put it in its bundle. */
  private userOf(bundle: string, asset: Asset): string | undefined {
    const planned = this.placement.bundles.find(({ name }) => name === bundle);
    const before = (each: Asset): Asset | undefined =>
      planned?.assets.get(each) ?? planned?.borrowed.get(each)?.by;
    let user = before(asset);
    while (user && fileAssetOf(user) === fileAssetOf(asset)) user = before(user);
    return user && fileAssetOf(user).url;
  }

  files(): Size['largest'] {
    const entries = groupsOf(this.held, ({ file, bundle }) => `${bundle} ${file}`).map((parts) => {
      const [first] = parts;
      const users = parts.map(({ item }) =>
        typeof item === 'string' ? undefined : this.userOf(first.bundle, item),
      );
      const bytes = sumOf(parts.map((part) => part.bytes));
      return { asset: first.file, bytes, bundle: first.bundle, usedBy: users.find(Boolean) };
    });
    return byBytes(entries);
  }

  /** `bytes` are those of the further copies. */
  repeated(): Size['repeated'] {
    const copies = groupsOf(this.held, ({ item }) => item).flatMap((group) =>
      group.length > 1 ? group.map((copy, index) => ({ ...copy, bytes: index > 0 ? copy.bytes : 0 })) : [],
    );
    const entries = groupsOf(copies, ({ file }) => file).map((group) => ({
      asset: group[0].file,
      bytes: sumOf(group.map(({ bytes }) => bytes)),
      bundles: distinct(group.map(({ bundle }) => bundle)),
    }));
    return byBytes(entries);
  }

  identical(): Size['identical'] {
    const { project } = this;
    const files = new Set(
      this.held.flatMap(({ item }) => (typeof item === 'string' ? [] : fileAssetOf(item))),
    );
    const large = [...files].filter((file) => !isScene(file) && fileBytes(project, file) >= WORTH_BYTES);
    const hashOf = ({ path = '', url }: Asset): string => sha256(project.files.requireBytes(path, url));
    const twins = groupsOf(large, (file) => fileBytes(project, file))
      .flatMap((group) => (group.length > 1 ? groupsOf(group, hashOf) : []))
      .filter((group) => group.length > 1);
    return byBytes(
      twins.map((group) => ({
        assets: shortList(urlsOf(group), 4) ?? [],
        bytes: sumOf(group.slice(1).map((file) => fileBytes(project, file))),
      })),
    );
  }

  /** The bundles that must be loaded before another, with the first reference that makes it so. */
  dependencies(): Size['dependencies'] {
    return this.contents.bundles.flatMap(({ name, borrowed }) =>
      groupsOf([...borrowed], ([, from]) => from).flatMap(([first, ...others]) => {
        if (first[1] === 'internal') return [];
        const [asset, needs] = first;
        const files = new Set([first, ...others].map(([each]) => fileAssetOf(each))).size;
        return {
          bundle: name,
          needs,
          files,
          asset: fileAssetOf(asset).url,
          usedBy: this.userOf(name, asset),
        };
      }),
    );
  }

  /** For sheets and auto atlases: the frames that are shipped, and those that a shipped asset refers to. */
  atlases(): Size['atlases'] {
    const assets = new Set(this.held.flatMap(({ item }) => (typeof item === 'string' ? [] : item)));
    const sheets = [...new Set([...assets].map(fileAssetOf))].filter(
      ({ type, subAssets }) => type === 'cc.SpriteAtlas' && subAssets.length > 0,
    );
    const users = [...assets].filter(({ type }) => type !== 'cc.SpriteAtlas');
    const referred = new Set(users.flatMap((asset) => this.placement.built(asset).needs));
    return [...this.placement.packed, ...sheets.map((sheet) => [sheet, sheet.subAssets] as const)]
      .filter(([, frames]) => frames.some((frame) => assets.has(frame)))
      .map(([{ url }, frames]) => ({
        asset: url,
        frames: frames.length,
        referred: frames.filter((frame) => referred.has(frame)).length,
      }))
      .sort((a, b) => b.frames - b.referred - (a.frames - a.referred));
  }
}
