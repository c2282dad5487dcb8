import { posix } from 'node:path';
import { Refusal } from '@cocos-mcp/contract';
import type { JsonObject, Project } from '@cocos-mcp/project-model';
import { extensionOf } from '@cocos-mcp/project-model/kinds';
import { scriptWithClass } from '@cocos-mcp/project-model/rules';
import { createStep } from '../../assets/content-steps';
import { refuseDocument, requireFreePlace } from '../../assets/entries';
import { formatOf } from '../../assets/formats';
import type { Handler } from '../../ports/context';
import { runContentWrite } from '../../scripts/write-content';

function emptyComponent(project: Project, url: string): string {
  const words = posix.parse(url).name.match(/[\p{L}\p{Nd}]+/gu) ?? [];
  const name = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
  const taken = scriptWithClass(project, name);
  if (!/^\p{L}/u.test(name) || name === 'Component' || taken) {
    const reason = taken ? `${taken} has the class ${name}` : `${JSON.stringify(name)} cannot name a class`;
    throw new Refusal('INVALID_ARGUMENT', `${reason}.`, 'Choose another file name, or give content.');
  }
  return `import { _decorator, Component } from 'cc';\n\nconst { ccclass } = _decorator;\n\n@ccclass('${name}')\nexport class ${name} extends Component {}\n`;
}

/** The text of a new file, or null for a folder, and the values that are left for its importer. */
function firstContent(
  project: Project,
  url: string,
  content: string | undefined,
  values: JsonObject | undefined,
): [string | null, JsonObject?] {
  const format = formatOf(url);
  const extension = extensionOf(url);
  if (content !== undefined && values !== undefined && (format || extension === '.json')) {
    throw new Refusal('INVALID_ARGUMENT', `Give ${url} either content or values.`);
  }
  if (content !== undefined) return [content, values];
  if (format) {
    const stored = format.apply(project, format.blank(posix.parse(url).name), values ?? {}, url);
    return [format.isText ? String(stored) : JSON.stringify(stored, null, 2)];
  }
  if (extension === '.pac') return [JSON.stringify({ __type__: 'cc.SpriteAtlas' }, null, 4), values];
  if (extension === '.json') return [`${JSON.stringify(values ?? {}, null, 2)}\n`];
  if (extension === '.ts') return [emptyComponent(project, url), values];
  if (!/^\.[a-z]/.test(extension)) return [null, values];
  throw new Refusal(
    'INVALID_ARGUMENT',
    `${url} needs content.`,
    'Give content, or use asset_edit import for an image or other binary file.',
  );
}

export const createAsset: Handler<'asset_edit.create'> = async (input, context) => {
  const { project } = context;
  const wantsFolder = input.asset.endsWith('/') && input.content === undefined;
  const url = wantsFolder ? input.asset.slice(0, -1) : input.asset;
  requireFreePlace(project, url);
  refuseDocument(url);
  const given = input.values as JsonObject | undefined;
  const [text, values] = wantsFolder ? [null, given] : firstContent(project, url, input.content, given);
  const content = text === null ? null : Buffer.from(text);
  return runContentWrite(context, input, await createStep(context, url, content, values), content);
};
