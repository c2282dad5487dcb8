// The text of a Label or RichText, as runs of one style.
import type { Asset } from '../kinds/kind';
import type { Pair } from '../space/bounds';
import type { UiComponent } from './ui-node';

export interface InlineImage {
  name: string;
  /** Missing when the RichText's imageAtlas has none of that name. */
  frame?: Asset;
  size: Pair;
  align: string;
  offset: Pair;
}

/** Colours are as a RichText tag wrote them. */
export interface Style {
  fontSize: number;
  bold: boolean;
  italic: boolean;
  underline: boolean;
  color?: string;
  outline?: { color: string; width: number };
  image?: InlineImage;
}

export interface Run {
  text: string;
  style: Style;
}

/** A number too large for JSON reads as infinity, which would never shrink. */
export const MAX_FONT_SIZE = 1e6;
const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };
const FLAGS: Record<string, Partial<Style>> = {
  b: { bold: true },
  i: { italic: true },
  u: { underline: true },
};
/** Stands in a line for an image. */
const OBJECT = '\uFFFC';

/** A tag's own value, as in `<size=20>`, goes by the tag's name. */
function attributesOf(tag: string): Record<string, string> {
  const pairs = tag.matchAll(/(\w{1,10})\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s/>]+))/g);
  return Object.fromEntries([...pairs].map(([, name, ...values]) => [name, values.join('')]));
}

function imageOf(
  text: UiComponent,
  { src: name = '', align = '', offset = '', ...given }: Record<string, string>,
): InlineImage {
  const frame = text.frame('_imageAtlas', name);
  const height = Number.parseInt(given.height ?? '', 10) || text.number('_lineHeight');
  const shape = Number(frame?.userData.width) / Number(frame?.userData.height);
  const [y = 0, x = 0] = offset
    .split(',')
    .reverse()
    .map((part) => Number(part) || 0);
  const width = frame ? Number.parseInt(given.width ?? '', 10) || height * shape || 0 : 0;
  return { name, frame, size: [width, height], align, offset: [x, y] };
}

function styleOf(name: string, { color, size, width }: Record<string, string>): Partial<Style> {
  if (name === 'color') return { color };
  if (name === 'size' && Number(size) > 0) return { fontSize: Math.min(Number(size), MAX_FONT_SIZE) };
  if (name === 'outline')
    return { outline: { color: color ?? '#ffffff', width: Number.parseInt(width ?? '1', 10) || 0 } };
  return Object.hasOwn(FLAGS, name) ? (FLAGS[name] ?? {}) : {};
}

function richRuns(text: UiComponent, plain: Style): Run[] {
  const styles: Style[] = [];
  const runs: Run[] = [];
  for (const [token] of text.text('_string').matchAll(/<[^<>]*>|<?[^<]+|</g)) {
    const style = styles.at(-1) ?? plain;
    const [, closing, name] = /^<\s*(\/?)(\w*).*>$/s.exec(token) ?? [];
    if (name === undefined)
      runs.push({
        text: token.replace(/&(lt|gt|amp|quot|apos);/g, (_, entity) => ENTITIES[entity] ?? ''),
        style,
      });
    else if (closing) styles.pop();
    else if (name === 'br') runs.push({ text: '\n', style });
    else if (name === 'img')
      runs.push({ text: OBJECT, style: { ...plain, image: imageOf(text, attributesOf(token)) } });
    else styles.push({ ...style, ...styleOf(name, attributesOf(token)) });
  }
  return runs;
}

export function runsOf(text: UiComponent): Run[] {
  const style = {
    fontSize: Math.min(text.number('_fontSize'), MAX_FONT_SIZE),
    bold: text.flag('_isBold'),
    italic: text.flag('_isItalic'),
    underline: text.flag('_isUnderline'),
  };
  return text.is('cc.RichText') ? richRuns(text, style) : [{ text: text.text('_string'), style }];
}
