export-layout = { $path } 不是导出文件的格式，问题在 { $place }：{ $cause }。
export-not-json = { $path } 不是有效的 JSON（{ $cause }）：请以 JSON 格式重新导出。
