// The Text tab. CodeMirror is most of the page's script, so it is started only when it is wanted.

import type { FunctionComponent, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { ScreenProps } from "../ui/Tabs";

export function TextScreen(props: ScreenProps): VNode | null {
  const [loaded, setLoaded] = useState<{ Editor: FunctionComponent<ScreenProps> }>();
  useLayoutEffect(() => void import("./Editor").then(setLoaded), []);
  return loaded ? <loaded.Editor {...props} /> : null;
}
