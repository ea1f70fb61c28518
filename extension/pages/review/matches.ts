import { foldText } from '../../../shared/text.ts';

const LEAD_IN = 40;

export interface Run {
  text: string;
  matched: boolean;
}

/** Cuts `text` into runs that do and do not match a folded term, keeping its own case and accents. */
export function splitByMatches(text: string, terms: string[]): Run[] {
  if (terms.length === 0) return [{ text, matched: false }];
  // Folding changes lengths, so each letter is folded alone and remembers where it landed.
  let folded = '';
  const letters = (text.match(/\s+|.[\p{M}\p{Emoji_Modifier}]*(?:\u200d.\p{M}*)*/gsu) ?? []).map((letter) => {
    const start = folded.length;
    folded += letter.trim() === '' ? ' ' : foldText(letter);
    return { letter, start, end: folded.length };
  });
  const hit = new Uint8Array(folded.length);
  for (const term of terms) {
    for (let at = folded.indexOf(term); at !== -1; at = folded.indexOf(term, at + term.length)) {
      hit.fill(1, at, at + term.length);
    }
  }
  const runs: Run[] = [];
  for (const { letter, start, end } of letters) {
    const matched = hit.subarray(start, end).includes(1);
    const last = runs.at(-1);
    if (last?.matched === matched) last.text += letter;
    else runs.push({ text: letter, matched });
  }
  return runs;
}

/** Drops most of a long opening, so that the first match falls within the lines that a closed row shows. */
export function fromFirstMatch(runs: Run[]): Run[] {
  const [first, ...rest] = runs;
  if (!first || first.matched || rest.length === 0 || first.text.length <= 2 * LEAD_IN) return runs;
  const leadIn = [...first.text]
    .slice(-LEAD_IN)
    .join('')
    .replace(/^\S*\s/, '');
  return [{ text: `…${leadIn}`, matched: false }, ...rest];
}
