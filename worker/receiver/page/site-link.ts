/** Only a plain http(s) origin is ever opened, whatever a computer sends. */
export function siteLink(site: string): string | null {
  try {
    const { protocol, origin } = new URL(site);
    return /^https?:$/.test(protocol) && origin === site ? origin : null;
  } catch {
    return null;
  }
}
