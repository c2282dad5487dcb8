import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { format } from 'node:util';

type LogLevel = 'log' | 'info' | 'warn' | 'error';

interface LogEntry {
  process: 'browser' | 'renderer';
  type: LogLevel;
  message: string;
  stack: string;
  time: number;
}

const LEVELS: LogLevel[] = ['log', 'info', 'warn', 'error'];
const entries: LogEntry[] = [];
let logFile: string | undefined;

export function log(
  type: LogLevel,
  message: string,
  stack: string = '',
  from: LogEntry['process'] = 'renderer',
): void {
  const now = new Date();
  entries.push({ process: from, type, message, stack, time: now.getTime() });
  const date = `${now.getFullYear()}-${now.getMonth() + 1}-${now.getDate()} ${now.toTimeString().slice(0, 8)}`;
  const text = [`${date} - ${type}: ${message}`, ...(stack ? [stack] : []), ''].join('\n');
  try {
    if (logFile) appendFileSync(logFile, text.replace(/\r?\n/g, '\r\n'));
  } catch {
    // The project folder may have been removed under the editor.
  }
}

/** Sends the main process's console to the Console panel and to `temp/logs/project.log`. */
export function captureConsole(project: string): void {
  logFile = join(project, 'temp', 'logs', 'project.log');
  mkdirSync(dirname(logFile), { recursive: true });
  for (const level of LEVELS) {
    const print = console[level];
    console[level] = (...args: unknown[]): void => {
      const error = args.find((arg) => arg instanceof Error);
      log(
        level,
        format(...args.map((arg) => (arg === error ? error?.message : arg))),
        error?.stack,
        'browser',
      );
      print(...args);
    };
  }
}

export const Logger = {
  query: (): LogEntry[] => structuredClone(entries),
};
