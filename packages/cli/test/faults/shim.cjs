// Preloaded into the Manager and the Worker under test. It reports on their health, and makes the disk
// misbehave as `fault.json` in FAULTS_FOLDER says.
const fs = require('node:fs');
const { dirname, join, resolve } = require('node:path');
const { isMainThread, threadId, workerData } = require('node:worker_threads');
const savers = require('./savers.cjs');

const NOBODY = 65534;
const folder = process.env.FAULTS_FOLDER;
const real = { ...fs };
/** Node's own functions call each other through `fs`. */
let nested = false;

function reportHealth() {
  const shared = [Object, Object.prototype, Array.prototype, Function.prototype, String.prototype];
  const holders = [...shared, Object.prototype.toString, Object.prototype.valueOf];
  const known = holders.map((holder) => new Set(Reflect.ownKeys(holder)));
  const path = join(folder, `health-${process.pid}-${threadId}`);
  setInterval(() => {
    const polluted = holders.flatMap((holder, index) =>
      Object.getOwnPropertyNames(holder).filter((key) => !known[index].has(key)),
    );
    const peakMegabytes = Math.round(process.resourceUsage().maxRSS / 1024);
    nested = true;
    real.writeFileSync(path, JSON.stringify({ at: Date.now(), polluted, peakMegabytes }));
    nested = false;
  }, 200).unref();
}

let fault = {};
let steps = [];
let room = Number.POSITIVE_INFINITY;

function readFault() {
  const text = real.readFileSync(join(folder, 'fault.json'), 'utf8');
  const current = text === '' ? fault : JSON.parse(text);
  if (current.id === fault.id) return;
  fault = current;
  steps = [];
  room = fault.roomInBytes ?? Number.POSITIVE_INFINITY;
}

function systemError(code, syscall, path) {
  return Object.assign(new Error(`${code}: ${syscall} '${path}'`), { code, syscall, path: String(path) });
}

const isProjects = (path) => /[/\\](assets|settings)[/\\]/.test(resolve(String(path)));
/** Taking and leaving the writer's lock. Its first use takes more calls than later ones. */
const isLocking = (path) =>
  /(cocos-mcp([/\\](writer|kept|\.gitignore))?|writer[/\\][^/\\]+|free)$/.test(String(path));

/** Runs before each call that changes the disk. */
function beforeStep(name, args) {
  readFault();
  if (name === 'linkSync' && fault.noLinks) throw systemError('ENOTSUP', 'link', args[0]);
  const paths = { renameSync: args, linkSync: [args[1]] }[name] ?? [];
  if (isLocking(paths.at(-1) ?? args[0])) return;
  const step = steps.push(paths.some(isProjects) ? `${name} in the project` : name) - 1;
  if (fault.record) real.writeFileSync(join(folder, 'steps.json'), JSON.stringify(steps));
  if (step === fault.killAt) process.kill(fault.victim ?? process.pid, 'SIGKILL');
  if (step === fault.stopAt) {
    real.writeFileSync(join(folder, 'held'), '');
    // The signal takes a moment to reach this thread, and a machine that is paused and resumed undoes it.
    while (real.existsSync(join(folder, 'held'))) {
      process.kill(process.pid, 'SIGSTOP');
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
    }
  }
  if (step === fault.save?.at) {
    real.mkdirSync(dirname(fault.save.path), { recursive: true });
    savers[fault.save.how](fault.save.path, fault.save.content);
  }
  if (step === fault.holdAt) {
    real.writeFileSync(join(folder, 'held'), '');
    const giveUp = Date.now() + 60_000;
    while (real.existsSync(join(folder, 'held')) && Date.now() < giveUp)
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  }
  if (paths.length === 0 || !fault.lock) return;
  if (step === fault.lock.at) fault.lock.pair = args.join();
  if (args.join() !== fault.lock.pair) return;
  if (fault.lock.times === undefined || fault.lock.times-- > 0)
    throw systemError(fault.lock.code, 'rename', args[0]);
}

/** As the system does: what fits is written, and only a write with no room at all is an error. */
function writeWhatFits(name, [target, content, ...rest]) {
  const bytes = Buffer.from(content, ...(rest[0] === 'latin1' ? rest : []));
  const fitting = bytes.subarray(0, room);
  room -= fitting.length;
  if (fitting.length === bytes.length) return real[name](target, content, ...rest);
  if (name === 'writeSync' && fitting.length > 0) return real.writeSync(target, fitting);
  real.writeFileSync(target, fitting);
  throw systemError('ENOSPC', 'write', target);
}

function misbehave() {
  for (const name of ['writeFileSync', 'writeSync', 'renameSync', 'linkSync', 'mkdirSync', 'copyFileSync']) {
    fs[name] = (...args) => {
      if (nested || String(args[0]).startsWith(process.env.COCOS_MCP_HOME)) return real[name](...args);
      nested = true;
      try {
        beforeStep(name, args);
        return name.startsWith('write') ? writeWhatFits(name, args) : real[name](...args);
      } finally {
        nested = false;
      }
    };
  }
}

if (isMainThread || workerData?.root) reportHealth();
if (workerData?.root) misbehave();
// Root may write anything. Giving that up after the start spares the checkout from being readable to all.
if (isMainThread && process.getuid?.() === 0) {
  process.on('SIGUSR2', () => {
    process.setgid(NOBODY);
    process.setuid(NOBODY);
    real.writeFileSync(join(folder, 'unprivileged'), '');
  });
}
