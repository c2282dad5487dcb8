// The ways in which programs save a file. For the tests, and for the shim, which saves at an exact step.
const fs = { ...require('node:fs') };
const { dirname } = require('node:path');

module.exports = {
  'in place': (path, content) => fs.writeFileSync(path, content, 'latin1'),
  'by a rename'(path, content) {
    const draft = `${dirname(path)}/.saving`;
    fs.writeFileSync(draft, content, 'latin1');
    fs.renameSync(draft, path);
  },
  'by unlink and create'(path, content) {
    fs.rmSync(path, { force: true });
    fs.writeFileSync(path, content, 'latin1');
  },
  /** As an editor does that waits for the file to open before it writes. */
  'into a file opened earlier'(path, content) {
    const file = fs.openSync(path, fs.constants.O_RDWR | fs.constants.O_CREAT);
    return new Promise((resolve) => setTimeout(resolve, 2)).then(() => {
      fs.ftruncateSync(file);
      fs.writeSync(file, content, 0, 'latin1');
      fs.closeSync(file);
    });
  },
};
