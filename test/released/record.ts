// What the program saw, in a form that JSON keeps and that float noise does not change.
export async function record(
  parts: Record<string, () => unknown>,
): Promise<Record<string, unknown>> {
  const seen: Record<string, unknown> = {};
  for (const [name, part] of Object.entries(parts)) seen[name] = await part();
  const round = (_: string, value: unknown) =>
    typeof value === 'number' ? Number(value.toFixed(6)) : value;
  return JSON.parse(JSON.stringify(seen, round));
}
