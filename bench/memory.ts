import { execFileSync } from 'node:child_process';

export function residentMegabytes(pid: number | undefined): number {
  const kilobytes =
    process.platform === 'win32'
      ? Number(execFileSync('powershell', ['-Command', `(Get-Process -Id ${pid}).WorkingSet64`])) / 1024
      : Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)]));
  return kilobytes / 1024;
}
