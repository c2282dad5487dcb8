// Ways to change a copy of the sample game, for the tests of rules.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { importedMeta, metaText } from '@cocos-mcp/project-model/assets';

export const HEAD =
  "import { _decorator, Component } from 'cc';\nconst { ccclass, property } = _decorator;\n";

export const component = (name, body = '', imports = '') =>
  `${imports}${HEAD}@ccclass('${name}')\nexport class ${name} extends Component {\n${body}\n}\n`;

export const read = (root, name) => readFileSync(join(root, 'assets', name), 'utf8');

export function add(root, name, text, userData = {}, subMetas = {}) {
  const path = join(root, 'assets', name);
  mkdirSync(text === null ? path : dirname(path), { recursive: true });
  if (text !== null) writeFileSync(path, text);
  const meta = importedMeta(basename(name), text === null ? null : Buffer.from(text));
  const parts = Object.entries(subMetas).map(([id, part]) => [
    id,
    { ...part, id, uuid: `${meta.uuid}@${id}` },
  ]);
  writeFileSync(
    `${path}.meta`,
    metaText({ ...meta, userData: { ...meta.userData, ...userData }, subMetas: Object.fromEntries(parts) }),
  );
  return meta.uuid;
}

export function replace(root, name, from, to) {
  const text = read(root, name);
  if (text.replace(from, to) === text) throw new Error(`${name} has no ${from}`);
  writeFileSync(join(root, 'assets', name), text.replace(from, to));
}

/** `edit` gets the first element with a type or name, and all of them. */
export function editScene(root, name, edit) {
  const elements = JSON.parse(read(root, `scenes/${name}.scene`));
  edit(
    (key) => elements.find((each) => each.__type__ === key || each._name === key || key in each),
    elements,
  );
  writeFileSync(join(root, 'assets/scenes', `${name}.scene`), JSON.stringify(elements, null, 2));
}

/** Gives the menu a `start`, and imports what it needs of the engine. */
export function atStart(root, code, names = 'find') {
  replace(root, 'scripts/Menu.ts', '  play(', `  start(): void {\n${code}\n}\n  play(`);
  replace(root, 'scripts/Menu.ts', 'director,', `director, ${names},`);
}

export function switchOff(root, module) {
  const path = join(root, 'settings/v2/packages/engine.json');
  const stored = JSON.parse(readFileSync(path, 'utf8'));
  const config = stored.modules.configs.defaultConfig;
  config.includeModules = config.includeModules.filter((name) => name !== module);
  writeFileSync(path, JSON.stringify(stored));
}
