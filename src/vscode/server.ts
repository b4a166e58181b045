import { serve } from "../lsp/server.ts";

serve();
