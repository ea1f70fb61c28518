import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../paths.ts';

export const NOTICES_FILE = 'LICENSES.txt';

const PACKAGE_DIR = /node_modules\/(@[^/]+\/)?[^./][^/]*/g;
const LEGAL_FILE = /^(licen[cs]e|copying|notice)/i;

interface Notice {
  heading: string;
  terms: string;
}

/** The folder of the package that a bundled file came from, if any. */
function packageOf(file: string): string[] {
  const folders = file.replaceAll('\\', '/').match(PACKAGE_DIR);
  return folders ? [join(ROOT, ...folders)] : [];
}

function noticeOf(dir: string): Notice {
  const { name, version, license, author } = JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8'));
  const files = readdirSync(dir).filter((file) => LEGAL_FILE.test(file));
  if (!license && files.length === 0) throw new Error(`${name} states no licence, so it cannot be bundled.`);
  const texts = files.map((file) => readFileSync(join(dir, file), 'utf8').trim());
  return {
    // The MPL, which web-push uses, asks that users be told where to get the source.
    heading: `${name} ${version} (${license}), source at https://www.npmjs.com/package/${name}/v/${version}`,
    terms:
      texts.join('\n\n') || `By ${author?.name ?? author}. Terms: https://spdx.org/licenses/${license}.html`,
  };
}

/** Writes Cufflink's licence beside a bundle, followed by those of the libraries in it. */
export function writeNotices(outDir: string, bundledFiles: string[]): void {
  const own: Notice = { heading: 'Cufflink', terms: readFileSync(join(ROOT, 'LICENSE'), 'utf8').trim() };
  const libraries = [...new Set(bundledFiles.flatMap(packageOf))].sort().map(noticeOf);
  const sections = [...Map.groupBy([own, ...libraries], ({ terms }) => terms)].map(
    ([terms, notices]) => `${notices.map(({ heading }) => heading).join('\n')}\n\n${terms}\n`,
  );
  writeFileSync(join(outDir, NOTICES_FILE), sections.join(`\n${'-'.repeat(80)}\n\n`));
}
