declare module "*.css";

declare module "*.toml" {
  const text: string;
  export default text;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "*/caller.cjs" {
  interface Runtime {
    run(code: string): unknown;
    print(text: string): void;
    complaint(error: unknown): string;
  }
  type Respond = (request: string) => { value: string; message: string; status: number };
  export default function caller(source: string, runtime: Runtime): Respond;
}

declare module "*/screen.cjs" {
  interface Runtime {
    caller: unknown;
    within(seconds: number, action: () => unknown): unknown;
    format(...values: unknown[]): string;
    require(module: string): unknown;
    process: unknown;
  }
  export default function screen(runtime: Runtime): (request: string) => string;
}

declare module "*.wasm" {
  const url: string;
  export default url;
}
