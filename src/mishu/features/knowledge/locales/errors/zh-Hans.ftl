error-no_document = 找不到这份文档。
error-document_exists =
    尚未上传：已有同名但内容不同的文档。请选择“替换它”或“两份都保留”，再上传一次。
    { $documents }
error-audience_needed = 请选择“所有人”，或是指定部门或人员。
error-no_source = 找不到这份资料，或你没有阅读权限。
error-unknown_office = 没有“{ $office }”这个办公室，可用的有：{ $known }
