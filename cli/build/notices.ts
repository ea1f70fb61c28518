import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../paths.ts';

export const NOTICES_FILE = 'LICENSES.txt';

const PACKAGE_DIR = /node_modules\/(@[^/]+\/)?[^./][^/]*/g;
const LEGAL_FILE = /^(licen[cs]e|copying|notice|copyrightnotice)/i;

/** The folder of the package that a bundled file came from, if any. */
function packageOf(file: string): string[] {
  const path = file.replaceAll('\\', '/');
  const matches = [...path.matchAll(PACKAGE_DIR)].map(([match]) => match);
  return matches.length > 0 ? [join(ROOT, ...matches)] : [];
}

function noticeOf(dir: string): string {
  const { name, version, license, author } = JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8'));
  const files = readdirSync(dir).filter((file) => LEGAL_FILE.test(file));
  if (!license && files.length === 0) throw new Error(`${name} states no licence, so it cannot be bundled.`);
  const texts = files.map((file) => readFileSync(join(dir, file), 'utf8').trim());
  const credit = `By ${author?.name ?? author ?? 'its authors'}. Terms: https://spdx.org/licenses/${license}.html`;
  return [
    `${name} ${version} (${license})`,
    `Source: https://www.npmjs.com/package/${name}/v/${version}`,
    ...(texts.length > 0 ? texts : [credit]),
  ].join('\n\n');
}

/** Writes Cufflink's licence beside a bundle, followed by those of the libraries in it. */
export function writeNotices(outDir: string, bundledFiles: Iterable<string>): void {
  const packages = [...new Set([...bundledFiles].flatMap(packageOf))].sort();
  const notices = [`Cufflink\n\n${readFileSync(join(ROOT, 'LICENSE'), 'utf8').trim()}`, ...packages.map(noticeOf)];
  writeFileSync(join(outDir, NOTICES_FILE), `${notices.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`);
}
