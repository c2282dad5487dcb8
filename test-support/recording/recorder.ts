// Puts each question to the real engine, and notes the answer.
import { isDeepStrictEqual, types } from 'node:util';
import type { Untyped } from '../engine';
import {
  decodeWith,
  encodeWith,
  mapFields,
  outcomeOf,
  type Peer,
  type Question,
  type Trace,
  type Wire,
} from './trace';

/** Plain data that a call gives is copied, down to this depth. A property's value keeps its identity. */
const COPIED_DEPTH = 8;

/** The engine's window has an `Object` of its own. */
const isObjectPrototype = (value: object): boolean =>
  Object.getPrototypeOf(value) === null && Object.hasOwn(value, 'hasOwnProperty');

function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || isObjectPrototype(prototype);
}

/** Each own name, and whether it is enumerable, configurable and a function. */
function membersOf(object: object): Wire {
  const flags = ({ enumerable, configurable, value }: PropertyDescriptor): string =>
    `${enumerable ? 'e' : ''}${configurable ? 'c' : ''}${typeof value === 'function' ? 'f' : ''}`;
  return ['fields', mapFields(Object.getOwnPropertyDescriptors(object), flags)];
}

export class Recorder implements Peer {
  readonly trace: Trace = { steps: [], reads: {}, shown: [] };
  callback: Peer['callback'];
  private readonly objects: object[] = [];
  private readonly wires = new Map<object, Wire>();
  private readonly wrappers = new Map<number, object>();

  constructor(root: object) {
    this.encode(root, 0);
  }

  read(question: Question): Wire {
    const now = this.trace.steps.length;
    const key = JSON.stringify(question);
    const answers = this.trace.reads[key] ?? [];
    this.trace.reads[key] = answers;
    const last = answers.at(-1);
    if (last?.[1] === now) return last[2];
    const answer = this.ask(question);
    if (this.trace.steps.length > now) throw new Error(`${key} called back, so it is no mere read.`);
    if (last && isDeepStrictEqual(last[2], answer)) last[1] = now;
    else answers.push([now, now, answer]);
    return answer;
  }

  act(question: Question): Wire {
    this.trace.steps.push(['act', question]);
    const answer = this.ask(question);
    this.trace.steps.push(['result', answer]);
    return answer;
  }

  private ask(question: Question): Wire {
    return outcomeOf(() => {
      if (question[0] === 'call') {
        const [method, self, parameters] = this.decode([
          'list',
          [question[2], question[3], ['list', question[4]]],
        ]);
        return this.encode(Reflect.apply(method, self, parameters), COPIED_DEPTH);
      }
      const target = this.decode(question[1]);
      switch (question[0]) {
        case 'get':
          return this.encode(target[question[2]], 0);
        case 'has':
          return question[2] in target;
        case 'members':
          return membersOf(target);
        case 'prototype':
          return this.encode(Object.getPrototypeOf(target), 0);
        case 'set':
          return Reflect.set(target, question[2], this.decode(question[3]));
        case 'new':
          return this.encode(Reflect.construct(target, this.decode(['list', question[2]])), 0);
      }
    });
  }

  private encode(value: unknown, depth: number): Wire {
    return encodeWith(value, (object) => {
      const known = this.wires.get(object);
      if (known) return known;
      const inner = (member: unknown): Wire => this.encode(member, depth - 1);
      if (isObjectPrototype(object)) return ['Object.prototype'];
      if (Array.isArray(object)) return ['list', Array.from(object, inner)];
      if (types.isNativeError(object)) return ['error', object.message];
      if (depth > 0 && isPlain(object)) return ['fields', mapFields(object, inner)];
      const wire: Wire = [
        typeof object === 'function' ? 'function' : 'object',
        this.objects.push(object) - 1,
      ];
      this.wires.set(object, wire);
      return wire;
    });
  }

  private decode(wire: Wire): Untyped {
    return decodeWith(wire, (kind, id) => (kind === 'ours' ? this.wrapper(id) : this.objects[id]));
  }

  /** Stands in the engine for a function of ours. */
  private wrapper(id: number): object {
    const call = (owner: unknown, values: unknown[]): unknown => {
      const self = this.encode(owner, 0);
      const parameters = values.map((value) => this.encode(value, COPIED_DEPTH));
      this.trace.steps.push(['callback', id, self, parameters]);
      const result = this.callback?.(id, self, parameters) ?? null;
      this.trace.steps.push(['return', result]);
      return this.decode(result);
    };
    const wrapper =
      this.wrappers.get(id) ??
      function (this: unknown, ...values: unknown[]): unknown {
        return call(this, values);
      };
    this.wrappers.set(id, wrapper);
    this.wires.set(wrapper, ['ours', id]);
    return wrapper;
  }
}
