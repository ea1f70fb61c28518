/** What `work` gives within `milliseconds`, else undefined. Leaves no timer to prevent hibernation. */
export async function within<T>(milliseconds: number, work: Promise<T>): Promise<T | undefined> {
  const timeout = Promise.withResolvers<undefined>();
  const timer = setTimeout(() => timeout.resolve(undefined), milliseconds);
  try {
    return await Promise.race([work, timeout.promise]);
  } finally {
    clearTimeout(timer);
  }
}
