// How people break a project: in a file manager, with Git, in a code editor and in Creator. A way knows nothing of the
// rules, and need not break anything. It says what it did, or nothing when the file that it drew has no place for it.
import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import type { Dice } from '../faults/size';
import type { Workspace } from './workspace';

type Way = (game: Workspace, dice: Dice) => string | undefined;

const SCRIPT = /(?<!\.d)\.ts$/;
const DOCUMENT = /\.(scene|prefab)$/;
const MEDIA = /\.(png|jpe?g|webp|mp3|wav|ttf)$/;
const DATA = /\.(anim|plist|json|mtl)$/;

/** For a file that the game uses, as nobody notices damage to another. */
function onFile(patterns: RegExp[], change: (game: Workspace, name: string, dice: Dice) => unknown): Way {
  return (game, dice) => {
    const saved = game.files(/\.(scene|prefab|anim|mtl)$/).map((name) => game.text(name));
    const isUsed = (name: string) =>
      /\.(ts|scene)$|^resources\//.test(name) ||
      saved.some((text) => text.includes(JSON.parse(game.text(`${name}.meta`)).uuid));
    const name = dice.pick(game.files(dice.pick(patterns)).filter(isUsed));
    const detail = name && change(game, name, dice);
    return name && detail !== false ? `${name}${typeof detail === 'string' ? `: ${detail}` : ''}` : undefined;
  };
}

/** At one place in a script's code. `everywhere` is the editor's rename, which stays within the file. */
function inScript(
  pattern: RegExp,
  to: (match: RegExpExecArray, dice: Dice) => string,
  everywhere = false,
): Way {
  return onFile([SCRIPT], (game, name, dice) => {
    const text = game.text(name);
    const code = text.replace(/\/\*[\s\S]*?\*\/|(?<!:)\/\/.*/g, (comment) => comment.replace(/./g, ' '));
    const match = dice.pick([...code.matchAll(pattern)]);
    if (!match) return false;
    const next = to(match, dice);
    const changed = everywhere
      ? text.replace(new RegExp(`(?<![\\w'"/])${match[0]}\\b`, 'g'), next)
      : text.slice(0, match.index) + next + text.slice(match.index + match[0].length);
    game.write(name, changed);
    return (
      changed !== text &&
      `line ${text.slice(0, match.index).split('\n').length}: ${match[0].trim()} > ${next}`
    );
  });
}

function inDocument(change: (elements, dice: Dice) => string | undefined): Way {
  return onFile([DOCUMENT, /\.scene$/], (game, name, dice) => {
    const elements = JSON.parse(game.text(name));
    const detail = change(elements, dice);
    if (detail !== undefined) game.write(name, JSON.stringify(elements, null, 2));
    return detail ?? false;
  });
}

const misspelt = (word: string) => word.slice(0, -2) + word.slice(-1);
const nodesOf = (elements) =>
  elements.filter((each) => each.__type__ === 'cc.Node' && each._name && each._parent);
const isScript = (element) => 'node' in element && '_enabled' in element && !element.__type__.includes('.');

/** As Creator saves a deletion: lists of the tree lose it, and references become null. Leftovers are emptied. */
function remove(elements, gone) {
  const inside = new Set([gone]);
  for (const each of inside)
    for (const link of [...(each._children ?? []), ...(each._components ?? [])])
      inside.add(elements[link.__id__]);
  const isGone = (value) => inside.has(elements[value?.__id__]);
  const kept = elements.filter((each) => !inside.has(each));
  const clean = (value, key) => {
    if (Array.isArray(value)) {
      const isOfTree = /^(_children|_components|nestedPrefabInstanceRoots|nodes|components)$/.test(key);
      return value.filter((item) => !(isOfTree && isGone(item))).map((item) => clean(item, ''));
    }
    if (typeof value !== 'object' || value === null) return value;
    if ('__id__' in value) return isGone(value) ? null : { __id__: kept.indexOf(elements[value.__id__]) };
    return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, clean(member, name)]));
  };
  elements.splice(0, elements.length, ...kept.map((each) => clean(each, '')));
}

function withLines(text: string, dice: Dice, change: (lines: string[]) => string[]): string {
  const lines = text.split('\n');
  const at = dice.below(lines.length);
  return [...lines.slice(0, at), ...change(lines.slice(at, at + 3)), ...lines.slice(at + 3)].join('\n');
}

const ANY = [SCRIPT, DOCUMENT, MEDIA, DATA];

export const WAYS: Record<string, Way> = {
  'deletes an asset': onFile(ANY, (game, name) => ['', '.meta'].map((end) => game.write(name + end))),
  'commits a meta without its file': onFile(ANY, (game, name) => game.write(name)),
  'loses a meta, and Creator makes a new one': onFile(ANY, (game, name) => {
    const meta = game.text(`${name}.meta`);
    game.write(`${name}.meta`, meta.replaceAll(JSON.parse(meta).uuid, randomUUID()));
  }),
  'renames a file': onFile([SCRIPT, /\.scene$/, /^resources\/.*\./], (game, name) =>
    game.move(name, name.replace(/\.\w+$/, 'New$&')),
  ),
  'moves a file up a folder': onFile([SCRIPT, /^resources\/.*\./], (game, name) =>
    name.includes('/') ? game.move(name, posix.join(name, '../..', posix.basename(name))) : false,
  ),
  'keeps a copy of a script': onFile([SCRIPT], (game, name) => {
    const [copy, meta] = [name.replace('.ts', ' copy.ts'), JSON.parse(game.text(`${name}.meta`))];
    game.write(copy, game.text(name));
    game.write(`${copy}.meta`, JSON.stringify({ ...meta, uuid: randomUUID() }));
  }),
  'clones without Git LFS': onFile([MEDIA], (game, name) =>
    game.write(name, `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 4096\n`),
  ),
  'loses the end of a file': onFile(ANY, (game, name, dice) =>
    game.write(name, game.bytes(name).subarray(0, dice.below(game.bytes(name).length))),
  ),
  "changes an image's type": onFile([/\.(png|jpe?g|webp)$/], (game, name) => {
    const meta = JSON.parse(game.text(`${name}.meta`));
    const { f9941: frame, ...subMetas } = meta.subMetas;
    game.write(
      `${name}.meta`,
      JSON.stringify({ ...meta, subMetas, userData: { ...meta.userData, type: 'texture' } }),
    );
    return frame !== undefined;
  }),

  'commits a conflict': onFile([SCRIPT, DOCUMENT, DATA], (game, name, dice) => {
    const file = dice.below(4) === 0 ? `${name}.meta` : name;
    game.write(
      file,
      withLines(game.text(file), dice, (lines) => [
        '<<<<<<< HEAD',
        ...lines,
        '=======',
        ...lines,
        '>>>>>>> main',
      ]),
    );
  }),
  'keeps both sides of a conflict': onFile([SCRIPT, DOCUMENT], (game, name, dice) =>
    game.write(
      name,
      withLines(game.text(name), dice, (lines) => [...lines, ...lines]),
    ),
  ),
  'merges away an element': inDocument(
    (elements, dice) => elements.splice(2 + dice.below(elements.length - 2), 1)[0].__type__,
  ),
  'merges in an element': inDocument((elements, dice) => {
    const at = 2 + dice.below(elements.length - 2);
    elements.splice(at, 0, elements[at]);
    return elements[at].__type__;
  }),
  "takes the other side's id": onFile([DOCUMENT], (game, name, dice) => {
    const text = game.text(name);
    const {
      0: link,
      1: key,
      2: id,
      index,
    } = dice.pick([...text.matchAll(/"(\w+)": [[\s]*\{\s*"__id__": (\d+)/g)]);
    const shifted = link.replace(/\d+$/, `${Number(id) + dice.pick([1, 2, 3])}`);
    game.write(name, text.slice(0, index) + shifted + text.slice(index + link.length));
    return `${key} ${id}`;
  }),

  'deletes a line': inScript(/^ *\S.*$/gm, () => ''),
  'deletes a bracket': inScript(/[(){}]/g, () => ''),
  'misspells a name': inScript(/\b[A-Za-z]\w{4,}/g, ([word]) => misspelt(word)),
  'misspells a text': inScript(/(?<=[( ]['"])[\w./-]{3,}(?=['"])/g, ([word]) => misspelt(word)),
  'forgets an import': inScript(/(?<=import \{[^}]*)\b\w+,|^import \{ \w+ \}.*/gm, () => ''),
  'forgets an export': inScript(/^export (default )?/gm, () => ''),
  'forgets a decorator': inScript(/@(ccclass|property)(\([^()]*\))?/g, () => ''),
  'renames a property': inScript(
    /(?<=@property(\([^()]*\))?\s+(public |private )?)\w+(?=!?:| =)/g,
    ([name]) => `${name}New`,
    true,
  ),
  'renames a method': inScript(
    /(?<=^ {2,4}(public )?)(?!if|for|start|update|onLoad)\w+(?=\(.*\{\s*$)/gm,
    ([name]) => `${name}New`,
    true,
  ),
  'renames a class': inScript(/(?<=export (class|enum|const) )\w+/g, ([name]) => `${name}New`, true),
  'retypes a property': inScript(/(?<=@property\((\{\s*type: )?\[?)[A-Z]\w+/g, (_, dice) =>
    dice.pick(['Node', 'Component', 'Label', 'Sprite', 'Prefab']),
  ),
  'lets two scripts import each other': onFile([SCRIPT], (game, name, dice) => {
    const text = game.text(name);
    const own = /export class (\w+)/.exec(text)?.[1];
    const other = dice.pick([...text.matchAll(/from ['"]\.\/(\w+)['"]/g)])?.[1];
    const file = posix.join(name, '..', `${other}.ts`);
    if (!own || !game.files(SCRIPT).includes(file) || !/class \w+ extends \w+ \{/.test(game.text(file)))
      return false;
    const body = game
      .text(file)
      .replace(/class \w+ extends \w+ \{/, `$&\n  @property(${own})\n  owner: ${own} = null;`);
    game.write(file, `import { ${own} } from './${posix.parse(name).name}';\n${body}`);
    return other;
  }),

  'deletes a node': inDocument((elements, dice) => {
    const node = dice.pick(nodesOf(elements));
    if (node) remove(elements, node);
    return node?._name;
  }),
  'removes a component': inDocument((elements, dice) => {
    const component = dice.pick(elements.filter((each) => each.node && '_enabled' in each));
    if (component) remove(elements, component);
    return component && `${component.__type__} of element ${component.node.__id__}`;
  }),
  'renames a node': inDocument((elements, dice) => {
    const node = dice.pick(nodesOf(elements));
    return node && Object.assign(node, { _name: `${node._name}New` })._name;
  }),
  'drags a node elsewhere': inDocument((elements, dice) => {
    const [node, parent] = [
      dice.pick(nodesOf(elements)),
      dice.pick(nodesOf(elements).filter((each) => !each._children.length)),
    ];
    if (!node || node === parent || node._children.length > 0) return undefined;
    const [from, id] = [elements[node._parent.__id__], elements.indexOf(node)];
    if (!from._children) return undefined;
    from._children = from._children.filter((link) => link.__id__ !== id);
    parent._children.push({ __id__: id });
    node._parent = { __id__: elements.indexOf(parent) };
    return `${node._name} into ${parent._name}`;
  }),
  'clears a slot of a script': inDocument((elements, dice) => {
    const holder = dice.pick(elements.filter(isScript)) ?? {};
    const key = dice.pick(
      Object.keys(holder).filter(
        (name) => !/^(node|__)/.test(name) && /"__(uu)?id__"/.test(JSON.stringify(holder[name])),
      ),
    );
    if (key) holder[key] = Array.isArray(holder[key]) ? holder[key].with(0, null) : null;
    return key;
  }),
};
