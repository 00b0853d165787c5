error-no_document = 找不到這份文件。
error-document_exists =
    尚未上傳：已有同名但內容不同的文件。請選擇「取代它」或「兩份都保留」，再上傳一次。
    { $documents }
error-audience_needed = 請選擇「所有人」，或是指定部門或人員。
error-no_source = 找不到這份資料，或你沒有閱讀權限。
error-unknown_office = 沒有「{ $office }」這個辦公室，可用的有：{ $known }
