import type { ClassInfo } from '../classes/types';
import { type ElementList, isComponentElement, isNodeElement } from '../documents/document';
import { isJsonObject, type Json, type JsonObject } from '../json';
import type { Project } from '../project/project';
import { SCRIPT_STRUCTURAL_KEYS } from '../tree/scope';

/** What every script's component saves. */
const COMPONENT_KEYS = new Set([...SCRIPT_STRUCTURAL_KEYS, '_name', '_enabled']);
const PRIMITIVES: Record<string, string> = { integer: 'number', enum: 'number', bitmask: 'number' };
const MAX_CANDIDATES = 5;

interface Candidate {
  info: ClassInfo;
  /** From 0 to 1. */
  score: number;
  /** Saved fields that the class does not declare, and handlers that it does not have. */
  lacks: string[];
}

/** What saved data says about a class that is gone. */
export class ClassTraces {
  /** By field: the kinds of value that were saved in it. */
  readonly fields = new Map<string, Set<string>>();
  readonly handlers = new Set<string>();
  /** The names of the nodes that held it, and that of its file if it is known. */
  readonly names = new Set<string>();
  formerName: string | undefined;
  isComponent = false;
  uses = 0;

  add(list: ElementList, object: JsonObject): void {
    this.uses++;
    this.isComponent ||= isComponentElement(object);
    const name = list.follow(object.node)?._name;
    if (typeof name === 'string') this.names.add(name.toLowerCase());
    for (const [field, value] of Object.entries(object)) {
      if (field === '__type__' || (this.isComponent && COMPONENT_KEYS.has(field))) continue;
      const kinds = this.fields.get(field) ?? new Set();
      if (value !== null) kinds.add(kindOfValue(list, value));
      this.fields.set(field, kinds);
    }
  }

  /** The project's classes that fit best, best first. */
  candidates(project: Project): Candidate[] {
    const classes = project.scripts.urls().flatMap((url) => project.classes.inScript(url));
    return classes
      .filter((info) => !info.abstract && (info.kind === 'component') === this.isComponent)
      .map((info) => this.rate(project, info))
      .filter(({ score }) => score >= 0.15)
      .sort((a, b) => b.score - a.score)
      .slice(0, MAX_CANDIDATES);
  }

  lackedBy(info: ClassInfo): string[] {
    const keys = new Set(
      Object.entries(info.fields).flatMap(([name, field]) => [name, field.formerlySerializedAs]),
    );
    const methods = [...this.handlers].filter((method) => !info.script?.methods.includes(method));
    return [
      ...[...this.fields.keys()].filter((field) => !keys.has(field)),
      ...methods.map((method) => `${method}()`),
    ];
  }

  private rate(project: Project, info: ClassInfo): Candidate {
    const lacks = this.lackedBy(info);
    const declared = Object.keys(info.fields).filter((field) => !COMPONENT_KEYS.has(field));
    const clashes = [...this.fields].filter(([field, kinds]) => {
      const kind = kindOfField(project, info, field);
      return kind !== undefined && kinds.size > 0 && !kinds.has(kind);
    });
    const clues = this.fields.size + this.handlers.size;
    const shared = clues - lacks.length - clashes.length / 2;
    // A script gains fields more often than it loses them, so one that the data lacks counts for less.
    const total = clues + declared.filter((field) => !this.fields.has(field)).length / 2;
    const fit = total === 0 ? 0.25 : shared / total;
    const file = info.script?.url.replace(/^.*\/|\.\w+$/g, '');
    const named = this.formerName !== undefined && [info.name, file].includes(this.formerName);
    const score = named ? 0.5 + fit / 2 : fit * 0.9 + (this.names.has(info.name.toLowerCase()) ? 0.09 : 0);
    return { info, score: Math.round(score * 100) / 100, lacks };
  }
}

function kindOfValue(list: ElementList, value: Json | undefined): string {
  if (Array.isArray(value)) return 'array';
  if (!isJsonObject(value)) return typeof value;
  if (value.__uuid__ !== undefined) return 'asset';
  return isNodeElement(list.follow(value) ?? {}) ? 'node' : 'object';
}

function kindOfField({ classes }: Project, info: ClassInfo, name: string): string | undefined {
  const field = info.fields[name];
  if (!field || field.type === 'any') return undefined;
  if (field.array) return 'array';
  const kind = classes.byId(field.type)?.kind;
  if (kind === undefined) return PRIMITIVES[field.type] ?? field.type;
  return kind === 'asset' || kind === 'node' ? kind : 'object';
}
