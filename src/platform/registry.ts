// Reads the current user's registry through the Windows API. Policy often forbids reg.exe, which also prints in the
// machine's code page.
import { dlopen } from "bun:ffi";

export interface Registry {
  /** Empty if there is no such key. */
  subkeys(key: string): string[];
  /** A string value, with variables such as %USERPROFILE% expanded. */
  text(key: string, name: string): string | null;
}

const HKEY_CURRENT_USER = -0x7fffffffn;
const KEY_READ = 0x20019;
const RRF_RT_REG_SZ = 0x2;
const MAX_KEY_CHARACTERS = 256;
const MAX_VALUE_BYTES = 65_536;

/** A string as the Windows API takes it. */
export const wideString = (text: string): Buffer => Buffer.from(`${text}\0`, "utf16le");

const fromWide = (buffer: Buffer): string => buffer.toString("utf16le").split("\0", 1)[0] ?? "";

/** Null on any other system than Windows. */
export function openUserRegistry(): Registry | null {
  if (process.platform !== "win32") return null;
  const { symbols: api } = dlopen("advapi32.dll", {
    RegOpenKeyExW: { args: ["i64", "ptr", "u32", "u32", "ptr"], returns: "i32" },
    RegEnumKeyW: { args: ["i64", "u32", "ptr", "u32"], returns: "i32" },
    RegGetValueW: { args: ["i64", "ptr", "ptr", "u32", "ptr", "ptr", "ptr"], returns: "i32" },
    RegCloseKey: { args: ["i64"], returns: "i32" },
  });
  return {
    subkeys(key) {
      const opened = new BigInt64Array(1);
      if (api.RegOpenKeyExW(HKEY_CURRENT_USER, wideString(key), 0, KEY_READ, opened) !== 0) return [];
      const [handle = 0n] = opened;
      const name = Buffer.alloc(MAX_KEY_CHARACTERS * 2);
      const names: string[] = [];
      while (api.RegEnumKeyW(handle, names.length, name, MAX_KEY_CHARACTERS) === 0) names.push(fromWide(name));
      api.RegCloseKey(handle);
      return names;
    },
    text(key, name) {
      const value = Buffer.alloc(MAX_VALUE_BYTES);
      const size = Uint32Array.of(value.length);
      const status = api.RegGetValueW(
        HKEY_CURRENT_USER,
        wideString(key),
        wideString(name),
        RRF_RT_REG_SZ,
        null,
        value,
        size,
      );
      return status === 0 ? fromWide(value.subarray(0, size[0])) : null;
    },
  };
}
