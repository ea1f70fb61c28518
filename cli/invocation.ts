/** A command as this user would type it: through npm in a checkout, by name when installed. */
export function invocation(command: string): string {
  return process.env.npm_package_name === 'cufflink' ? `npm run cli -- ${command}` : `cufflink ${command}`;
}
