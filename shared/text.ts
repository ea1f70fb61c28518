/** Text as people compare it: without case, accents, invisible marks or extra spaces. */
export function foldText(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/(?=\p{M})\p{Diacritic}|\p{Default_Ignorable_Code_Point}/gu, '')
    .toLowerCase()
    .replaceAll('ς', 'σ')
    .replace(/\s+/g, ' ')
    .trim();
}

/** A title without its counts, but with the numbers that may name someone: a phone, a room, a ticket. */
export function titleWithoutCounts(title: string): string {
  return foldText(title.replace(/[([]\p{Nd}+\+?[)\]]/gu, ' ')).replace(/(?<!\p{Nd})\p{Nd}+(?= \p{L})/gu, '0');
}

/** The part of a title that names its sender: "(3) Pat" and "PAT (12)" both give "pat". */
export function normaliseTitle(title: string): string {
  return titleWithoutCounts(title).replace(/\p{Nd}+/gu, '0');
}

/** How a site is named to people: its origin without the scheme or "www.". */
export function siteName(origin: string): string {
  return origin.replace(/^https?:\/\/(www\.)?/, '');
}
