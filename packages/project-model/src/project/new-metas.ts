import { metaText } from '../assets/metas';
import { META } from '../assets/walk';
import { Overlay } from '../files/overlay';
import type { TextFile } from '../files/text';
import type { Meta } from '../kinds/kind';
import { Project } from './project';

/** A write goes on reading through it after the import, so each meta gives way to a stored one and goes with its file. */
class NewMetas extends Overlay {
  protected override own(path: string): TextFile | undefined {
    const meta = super.own(path);
    return meta && !this.base.info(path) && this.base.info(path.slice(0, -META.length)) ? meta : undefined;
  }
}

/** The project as it would be with these metas, by url, for files that have none. */
export function withNewMetas({ files, assets }: Project, metas: ReadonlyMap<string, Meta>): Project {
  const texts = [...metas].map(
    ([url, meta]) => [assets.pathOf(url) + META, { text: metaText(meta) }] as const,
  );
  return new Project(new NewMetas(files, new Map(texts)));
}
