import { homedir } from 'node:os';
import { join } from 'node:path';
import { Argument, Command } from 'commander';

export const extensionCommand: Command = new Command('extension')
  .description('copy the extension to a folder that Chrome can load; run it again to update')
  .addArgument(
    new Argument('[folder]').default(join(homedir(), 'cufflink-extension'), '~/cufflink-extension'),
  )
  .action(async (folder: string) => {
    const { copyExtension } = await import('./copy.ts');
    copyExtension(folder);
  });
