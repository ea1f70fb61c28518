/** The match patterns of every page that Cufflink runs in. */
export const WEB_PAGES: string[] = ['http://*/*', 'https://*/*'];
