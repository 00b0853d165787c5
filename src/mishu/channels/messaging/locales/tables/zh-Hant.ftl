export-layout = { $path } 不是匯出檔的格式，問題在 { $place }：{ $cause }。
export-not-json = { $path } 不是有效的 JSON（{ $cause }）：請以 JSON 格式重新匯出。
