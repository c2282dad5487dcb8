/** A path as one word of a command that a person will paste. Within double quotes, shells still expand `$` and more. */
export function shellWord(path: string, platform: string = process.platform): string {
  if (platform === 'win32')
    return /[$`%“”„]/.test(path) ? `'${path.replace(/['‘’‚‛]/g, '$&$&')}'` : `"${path}"`;
  return /[$`"\\!]/.test(path) ? `'${path.replaceAll("'", "'\\''")}'` : `"${path}"`;
}
