import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { newMeta } from '@cocos-mcp/project-model/assets';
import type { Meta } from '@cocos-mcp/project-model/kinds';

/** Of format 3, the only one that is modelled. */
export function isPlainSheet(file: string): boolean {
  return file.endsWith('.plist') && readFileSync(file, 'utf8').includes('textureRect');
}

/** Its frames are taken as not trimmed or turned. Throws without its image. */
export function sheetMeta(file: string, meta: Meta): Meta {
  const text = readFileSync(file, 'utf8');
  const atlasTextureName = /extureFileName<\/key>\s*<string>(.*?)</.exec(text)?.[1] ?? '';
  const image = JSON.parse(readFileSync(join(dirname(file), `${atlasTextureName}.meta`), 'utf8')) as Meta;
  const textureUuid = `${image.uuid}@6c48a`;
  const frames = text.matchAll(/<key>([^<]+)\.png<\/key>[\s\S]*?\{\{(\d+),(\d+)\},\{(\d+),(\d+)\}\}/g);
  const subMetas = [...frames].map(([, name = '', ...box]) => {
    const hash = createHash('md5').update(name).digest('hex');
    const id = [0, 6, 16, 25, 31].map((place) => hash[place]).join('');
    const [trimX, trimY, width, height] = box.map(Number);
    const userData = {
      ...meta.subMetas[id]?.userData,
      ...{ trimX, trimY, width, height, rawWidth: width, rawHeight: height },
      ...{ imageUuidOrDatabaseUri: textureUuid, atlasUuid: meta.uuid },
    };
    return [id, { ...newMeta('sprite-frame', name, `${meta.uuid}@${id}`), id, name, userData }];
  });
  const userData = { atlasTextureName, format: 3, uuid: meta.uuid, textureUuid };
  return { ...meta, userData, subMetas: Object.fromEntries(subMetas) };
}
