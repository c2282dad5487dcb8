// Our code's side: proxies that turn each use of an engine object into a question. They know nothing of the engine.
import { decodeWith, encodeWith, mapFields, outcomeOf, type Peer, type Question, type Wire } from './trace';

/** Calls that change nothing, so our code may make them in any order and as often as it likes. */
const READING =
  /^(getComponents?|getChildBy(Name|Path)|getClass(Name|ByName)|getScene|getVisibleSize|getViewportRect|getScale[XY]|getGroup|getMask|isChild(Class)?Of|isPaused|hasEventListener|attr|toHEX|toString)$/;

type Callback = (...parameters: unknown[]) => unknown;

/** The proxy for the peer's first object, from which all others are reached. */
export function rootProxy(peer: Peer): object {
  const proxies = new Map<number, object>();
  const wires = new WeakMap<object, Wire>();
  const names = new WeakMap<object, string>();
  const ours: Callback[] = [];

  const encode = (value: unknown): Wire =>
    encodeWith(value, (object) => {
      if (typeof object === 'function' && !wires.has(object))
        wires.set(object, ['ours', ours.push(object as Callback) - 1]);
      const known = wires.get(object);
      if (known) return known;
      return Array.isArray(object) ? ['list', object.map(encode)] : ['fields', mapFields(object, encode)];
    });

  const decode = (wire: Wire): unknown =>
    decodeWith(wire, (kind, id) => {
      if (kind === 'ours') return ours[id];
      if (!proxies.has(id)) proxies.set(id, proxyOf([kind as 'object' | 'function', id]));
      return proxies.get(id);
    });

  const read = (...question: Question): unknown => decode(peer.read(question));
  const act = (...question: Question): unknown => decode(peer.act(question));

  function proxyOf(self: ['object' | 'function', number]): object {
    const isFunction = self[0] === 'function';
    const members = (): Record<string, string> =>
      (peer.read(['members', self]) as ['fields', Record<string, string>])[1];
    // A bound function can be constructed, yet has no `prototype` that a proxy would have to repeat.
    const proxy: object = new Proxy(isFunction ? class {}.bind(null) : {}, {
      get(_, key) {
        if (typeof key === 'symbol') return undefined;
        if (isFunction && ['call', 'apply', 'bind', 'toString'].includes(key))
          return Reflect.get(Function.prototype, key);
        const value = read('get', self, key);
        if (typeof value === 'function') names.set(value, key);
        return value;
      },
      has: (_, key) => typeof key === 'string' && (read('has', self, key) as boolean),
      set: (_, key, value) => act('set', self, String(key), encode(value)) as boolean,
      getPrototypeOf: () => read('prototype', self) as object | null,
      ownKeys: () => Object.keys(members()),
      getOwnPropertyDescriptor(target, key) {
        const all = members();
        if (!Object.hasOwn(all, key)) return undefined;
        const flags = all[key as string] as string;
        const descriptor = {
          enumerable: flags.includes('e'),
          configurable: flags.includes('c'),
          writable: true,
          value: flags.includes('f') ? Function.prototype : undefined,
        };
        if (!descriptor.configurable) Object.defineProperty(target, key, descriptor);
        return descriptor;
      },
      apply(_, owner, parameters) {
        const name = names.get(proxy) ?? '';
        return (READING.test(name) ? read : act)('call', name, self, encode(owner), parameters.map(encode));
      },
      construct: (_, parameters) => act('new', self, parameters.map(encode)) as object,
    });
    wires.set(proxy, self);
    return proxy;
  }

  peer.callback = (id, self, parameters) =>
    outcomeOf(() => encode(ours[id]?.apply(decode(self), parameters.map(decode))));
  return decode(['object', 0]) as object;
}
