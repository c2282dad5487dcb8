import { posix } from 'node:path';
import type { Node } from '@babel/types';
import type { AssetIndex } from '../assets/asset-index';
import { engineClass, memberTable } from '../classes/engine';
import type { ClassInfo } from '../classes/types';
import { memoized } from '../maps';
import { classIdOfUuid } from '../uuid';
import { addOwnMembers } from './class-members';
import { type Constant, ConstantFolder, primitiveOf } from './constants';
import { exportedClass } from './engine-values';
import { decoratorsOf, methodNames } from './members';
import type { DeclaredClass } from './module';
import type { ScriptSources } from './sources';
import type { TypeContext } from './value-types';

/** A class with its bases: those in the project, nearest last, and the engine class below them. */
interface Lineage {
  declared: DeclaredClass[];
  engine?: ClassInfo;
  /** False when a base could not be followed, or comes out of a mixin. */
  complete: boolean;
  /** The chain ends at a base that is not known. */
  lost?: boolean;
}

const COMPONENT = engineClass('cc.Component') as ClassInfo;

/** The classes that a project's scripts register, as the disk holds them at one moment. */
export class ScriptClasses implements TypeContext {
  readonly folder: ConstantFolder;
  private readonly infos = new Map<Node, ClassInfo | undefined>();

  constructor(
    private readonly sources: ScriptSources,
    private readonly assets: AssetIndex,
    readonly enums: TypeContext['enums'],
  ) {
    this.folder = new ConstantFolder(sources);
  }

  /** A script's component and data classes. It has no component until it has a meta, whose uuid is the id. */
  readonly inScript = memoized((url: string): ClassInfo[] => {
    if (!this.sources.text(url)?.includes('@') || !this.sources.mayBeShown(url)) return [];
    const { classes = [], error } = this.sources.module(url) ?? {};
    return error ? this.unparsed(url) : classes.flatMap((declared) => this.infoOf(declared) ?? []);
  });

  /** The names that a script gives its classes, whether or not it has a meta. */
  namesIn(url: string): string[] {
    return (this.sources.module(url)?.classes ?? []).flatMap(
      (declared) => this.registeredName(declared) ?? [],
    );
  }

  idOf(declared: DeclaredClass): string | undefined {
    const name = this.registeredName(declared);
    if (name === undefined || !this.isComponent(declared)) return name;
    const uuid = this.assets.byUrl(declared.scope.url)?.uuid;
    return uuid && classIdOfUuid(uuid);
  }

  infoOf(declared: DeclaredClass): ClassInfo | undefined {
    const { node } = declared;
    if (!this.infos.has(node)) this.infos.set(node, undefined).set(node, this.describe(declared));
    return this.infos.get(node);
  }

  private ccclassOf({ node, scope }: DeclaredClass): (Constant | undefined)[] | undefined {
    return decoratorsOf(node.decorators, scope, this.folder).find(([name]) => name === 'ccclass')?.[1];
  }

  private registeredName(declared: DeclaredClass): string | undefined {
    const args = this.ccclassOf(declared);
    if (!args) return undefined;
    const stated = primitiveOf(args[0]);
    const name = typeof stated === 'string' && stated !== '' ? stated : undefined;
    if (!this.isComponent(declared)) return name;
    // The engine registers only the first component of a script, by default under the script's name.
    const { url } = declared.scope;
    return this.componentOf(url)?.node === declared.node ? (name ?? posix.parse(url).name) : undefined;
  }

  componentsIn(url: string): DeclaredClass[] {
    return this.registeredIn(url).filter((declared) => this.lineageOf(declared).engine?.kind === 'component');
  }

  private registeredIn(url: string): DeclaredClass[] {
    return (this.sources.module(url)?.classes ?? []).filter((declared) => this.ccclassOf(declared));
  }

  private componentOf(url: string): DeclaredClass | undefined {
    return (
      this.componentsIn(url)[0] ??
      this.registeredIn(url).findLast((declared) => this.lineageOf(declared).lost)
    );
  }

  /** A class whose base is not known is taken for its script's component, unless another one is. */
  private isComponent(declared: DeclaredClass): boolean {
    const { engine, lost } = this.lineageOf(declared);
    return lost ? this.componentOf(declared.scope.url)?.node === declared.node : engine?.kind === 'component';
  }

  private lineageOf(start: DeclaredClass): Lineage {
    const lineage: Lineage = { declared: [start], complete: true };
    for (let current = start; current.node.superClass; ) {
      let base = this.folder.fold(current.node.superClass, current.scope);
      for (; base?.kind === 'call'; base = base.args[0]) lineage.complete = false;
      if (base?.kind === 'engine') {
        const engine = exportedClass(base.path);
        return { ...lineage, engine, complete: lineage.complete && engine !== undefined };
      }
      const next = base?.kind === 'class' ? base.declared : undefined;
      if (!next || lineage.declared.some(({ node }) => node === next.node)) {
        return { ...lineage, complete: false, lost: true };
      }
      lineage.declared.unshift(next);
      current = next;
    }
    return lineage;
  }

  private describe(declared: DeclaredClass): ClassInfo | undefined {
    const [id, name] = [this.idOf(declared), this.registeredName(declared)];
    if (id === undefined || name === undefined) return undefined;
    const lineage = this.lineageOf(declared);
    const engine = lineage.engine ?? (this.isComponent(declared) ? COMPONENT : undefined);
    const info = this.derived(engine, { id, name }, declared.scope.url, lineage.complete);
    const methods = new Set<string>();
    for (const ancestor of lineage.declared) {
      const ancestorId = this.idOf(ancestor);
      if (ancestor !== declared && ancestorId) info.extends = ancestorId;
      addOwnMembers(info, ancestor, this.registeredName(ancestor) ?? name, this);
      for (const method of methodNames(ancestor)) methods.add(method);
      this.addClassRules(info, ancestor, ancestorId ?? id);
    }
    info.script?.methods.push(...methods);
    if (declared.node.type === 'ClassDeclaration' && declared.node.abstract) info.abstract = true;
    return info;
  }

  private derived(
    base: ClassInfo | undefined,
    identity: Pick<ClassInfo, 'id' | 'name'>,
    url: string,
    complete: boolean,
  ): ClassInfo {
    return {
      ...identity,
      kind: base?.kind ?? 'object',
      extends: base?.id,
      requires: base?.requires,
      disallowMultiple: base?.disallowMultiple,
      fields: memberTable({ ...base?.fields }),
      props: memberTable({ ...base?.props }),
      script: { uuid: this.assets.byUrl(url)?.uuid ?? '', url, methods: [], complete },
    };
  }

  private addClassRules(info: ClassInfo, { node, scope }: DeclaredClass, declaringId: string): void {
    for (const [name, [first]] of decoratorsOf(node.decorators, scope, this.folder)) {
      if (name === 'disallowMultiple' && primitiveOf(first) !== false) info.disallowMultiple = declaringId;
      if (name !== 'requireComponent') continue;
      const required = (first?.kind === 'list' ? first.items : [first]).flatMap((item) => {
        if (item?.kind === 'class') return this.idOf(item.declared) ?? [];
        return (item?.kind === 'engine' && exportedClass(item.path)?.id) || [];
      });
      info.requires = [...new Set([...(info.requires ?? []), ...required])];
    }
  }

  /** A syntax error does not make a component go missing: it stays, with no fields known. */
  private unparsed(url: string): ClassInfo[] {
    const uuid = this.assets.byUrl(url)?.uuid;
    const stated = [...(this.sources.text(url) ?? '').matchAll(/@ccclass(?:\(\s*['"`](.+?)['"`])?/g)].at(-1);
    if (!uuid || !stated) return [];
    const name = stated[1] ?? posix.parse(url).name;
    return [this.derived(COMPONENT, { id: classIdOfUuid(uuid), name }, url, false)];
  }
}
